# Put NEWSVIEWS_REDIS_PASSWORD and NEWSVIEWS_WEB_TOKEN in .env first: see docs/operations.md.
name: newsviews

x-newsviews: &newsviews
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    NEWSVIEWS_REDIS_URL: redis://:${NEWSVIEWS_REDIS_PASSWORD:?set it in .env}@redis:6379/0
    NEWSVIEWS_WEB_TOKEN: ${NEWSVIEWS_WEB_TOKEN:?set it in .env}
  volumes:
    # Topic files, and the files that topics name.
    - ./topics:/topics:ro
  depends_on:
    redis:
      condition: service_healthy
  healthcheck: &heartbeat
    test: [CMD, python, -m, workers.health]
    interval: 30s
    timeout: 10s
    start_period: 60s

services:
  redis:
    image: redis:7
    restart: unless-stopped
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${NEWSVIEWS_REDIS_PASSWORD:?set it in .env}
    environment:
      REDISCLI_AUTH: ${NEWSVIEWS_REDIS_PASSWORD:?set it in .env}
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      start_period: 120s

  scheduler:
    <<: *newsviews
    command: [newsviews, scheduler]

  crawl:
    <<: *newsviews
    command: [newsviews, worker, crawl]

  ingest:
    <<: *newsviews
    command: [newsviews, worker, ingest]

  analyze:
    <<: *newsviews
    command: [newsviews, worker, analyze]

  web:
    <<: *newsviews
    command: [newsviews, web, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *heartbeat
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz")

volumes:
  redis:
