FROM python:3.13-slim

# WordNet is for `--method paper`, which would otherwise download it in every container.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends wordnet-base \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 newsviews

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source

USER 10001
WORKDIR /home/newsviews
ENV PYTHONUNBUFFERED=1

# Compiles the models once, and not at each container's start.
RUN python -c "from workers.analysing import load_models; load_models()"

EXPOSE 8000
CMD ["newsviews", "--help"]
