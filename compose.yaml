# PostgreSQL, Redis, gunicorn and Celery. docs/hosting.md says what to put in .env.
name: evenside

x-evenside: &evenside
  build: .
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://evenside:${POSTGRES_PASSWORD:?Set it in .env, in letters and digits}@postgres/evenside
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *evenside
    command: serve --host 0.0.0.0 --processes ${WEB_PROCESSES:-2}
    ports:
      # For a reverse proxy on this machine.
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz')"]
      start_period: 60s

  worker:
    <<: *evenside
    command: worker

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: evenside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=evenside]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Its messages only wake workers up, so there is nothing to keep.
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
