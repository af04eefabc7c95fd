# The password goes into a URL, so use letters and digits alone. See docs/deploying.md.
x-shiftlock: &shiftlock
  build: .
  restart: unless-stopped
  environment:
    SHIFTLOCK_DATABASE_URL: postgresql://shiftlock:${POSTGRES_PASSWORD:?}@postgres/shiftlock
    SHIFTLOCK_API_TOKEN: ${SHIFTLOCK_API_TOKEN:-}
    SHIFTLOCK_WORK_POOL: shifts
    PREFECT_API_URL: http://prefect:4200/api
  # Its shiftlock.toml holds the channels' settings, for the service and the worker alike.
  volumes: [home:/data]

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: shiftlock
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username shiftlock
      interval: 2s
      retries: 30

  prefect:
    build: .
    restart: unless-stopped
    command: prefect server start --host 0.0.0.0
    environment:
      PREFECT_HOME: /data
      PREFECT_SERVER_UI_API_URL: http://127.0.0.1:4200/api
      PREFECT_SERVER_UI_STATIC_DIRECTORY: /data/ui
    volumes: [prefect:/data]
    ports: ["127.0.0.1:4200:4200"]
    healthcheck:
      test: python -c "import urllib.request as u; u.urlopen('http://127.0.0.1:4200/api/health')"
      interval: 5s
      retries: 30

  init:
    <<: *shiftlock
    restart: "no"
    command: shiftlock init --timezone ${SHIFTLOCK_TIMEZONE:?}
    depends_on:
      postgres: { condition: service_healthy }

  service:
    <<: *shiftlock
    ports: ["127.0.0.1:8080:8080"]
    stop_grace_period: 30s
    depends_on:
      init: { condition: service_completed_successfully }

  worker:
    <<: *shiftlock
    command: >-
      sh -c "prefect work-pool create shifts --type process --overwrite
      && prefect deploy --all
      && exec prefect worker start --pool shifts"
    depends_on:
      init: { condition: service_completed_successfully }
      prefect: { condition: service_healthy }

volumes:
  home:
  postgres:
  prefect:
