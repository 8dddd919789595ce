"""Routes that take and return msgspec structs, which FastAPI can neither encode nor describe."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar, get_type_hints

import msgspec
from fastapi import APIRouter, Depends, Request, Response
from msgspec import Struct

from pipeline.errors import InputError

Endpoint = Callable[..., object]
T = TypeVar("T")

_REFERENCE = "#/components/schemas/{name}"


class Failure(Struct):
    error: str


class JsonRouter(APIRouter):
    def __init__(self, tag: str) -> None:
        super().__init__(prefix="/api", tags=[tag])
        self.schemas: dict[str, Any] = {}

    def json(
        self, method: str, path: str, *, takes: type[Struct] | None = None, status: int = 200
    ) -> Callable[[Endpoint], Endpoint]:
        """The endpoint's return annotation documents its reply."""

        def register(endpoint: Endpoint) -> Endpoint:
            @wraps(endpoint)
            def encoded(**arguments: object) -> Response:
                value = endpoint(**arguments)
                body = b"" if value is None else msgspec.json.encode(value)
                return Response(body, status, media_type="application/json")

            gives = get_type_hints(endpoint)["return"]
            self.add_api_route(
                path,
                encoded,
                methods=[method],
                status_code=status,
                response_model=None,
                operation_id=endpoint.__name__,
                responses={
                    status: {} if gives is type(None) else self._described(gives),
                    "4XX": {
                        "description": "One line that names the cause",
                        **self._described(Failure),
                    },
                },
                openapi_extra={"requestBody": self._described(takes)} if takes else None,
            )
            return endpoint

        return register

    def _described(self, kind: object) -> dict[str, Any]:
        (schema,), schemas = msgspec.json.schema_components([kind], ref_template=_REFERENCE)
        self.schemas.update(schemas)
        return {"content": {"application/json": {"schema": schema}}}


def body_of(kind: type[T]) -> Any:
    async def decode(request: Request) -> T:
        try:
            return msgspec.json.decode(await request.body(), type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise InputError(f"the request's body is wrong: {error}") from error

    return Depends(decode)


def add_schemas(document: dict[str, Any], routers: Iterable[JsonRouter]) -> dict[str, Any]:
    components = document.setdefault("components", {})
    for router in routers:
        components.setdefault("schemas", {}).update(router.schemas)
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document | {"security": [{}, {"token": []}]}
