# One server with its maps in a volume, a loader for a folder of maps, Prometheus and Grafana.
#
#   KEIRO_MAPS=/path/to/levels docker compose up --build --detach
#   docker compose exec keiro cat /secrets/token
#   docker compose exec grafana cat /secrets/password   # For the user admin

x-after-secrets: &after-secrets
  depends_on:
    secrets: {condition: service_completed_successfully}

services:
  secrets:
    extends: {file: services.yaml, service: secrets}

  keiro:
    <<: *after-secrets
    extends: {file: services.yaml, service: server}
    ports: ["127.0.0.1:7410:7410", "127.0.0.1:7411:7411"]
    volumes:
      - data:/data

  loader:
    extends: {file: services.yaml, service: loader}
    depends_on:
      keiro: {condition: service_healthy}

  prometheus:
    <<: *after-secrets
    extends: {file: services.yaml, service: prometheus}
    volumes:
      - ./targets.yaml:/etc/prometheus/targets.yaml:ro

  grafana:
    <<: *after-secrets
    extends: {file: services.yaml, service: grafana}

volumes:
  data:
  prometheus-data:
  grafana-data:
  keiro-secrets:
  prometheus-secrets:
  grafana-secrets:
  postgres-secrets:
