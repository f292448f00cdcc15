# As compose.yaml, but with three replicas that share PostgreSQL, behind HAProxy. On one machine
# this is for trying failover: `docker compose -f replicas.yaml kill keiro-1`.
#
#   docker compose -f replicas.yaml up --build --detach
#   docker compose -f replicas.yaml exec keiro-0 cat /secrets/token

x-after-secrets: &after-secrets
  depends_on:
    secrets: {condition: service_completed_successfully}

x-replica: &replica
  extends: {file: services.yaml, service: server}
  depends_on:
    postgres: {condition: service_healthy}
  environment:
    KEIRO_STORE: postgresql://keiro@postgres/keiro
    KEIRO_DRAIN_SECONDS: "3"
    # libpq takes the password from here.
    PGSERVICEFILE: /secrets/pg_service.conf
    PGSERVICE: keiro

services:
  secrets:
    extends: {file: services.yaml, service: secrets}

  postgres:
    <<: *after-secrets
    image: postgres:15.14
    restart: unless-stopped
    environment:
      POSTGRES_USER: keiro
      POSTGRES_PASSWORD_FILE: /secrets/password
    healthcheck:
      # By TCP, since the server that sets up the database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=keiro]
      interval: 2s
      retries: 30
    volumes:
      - postgres-secrets:/secrets:ro
      - postgres-data:/var/lib/postgresql/data

  keiro-0: *replica
  keiro-1: *replica
  keiro-2: *replica

  # The proxy has the name that the single server has, so callers need no change.
  keiro:
    extends: {file: services.yaml, service: proxy}
    depends_on:
      keiro-0: {condition: service_healthy}
      keiro-1: {condition: service_healthy}
      keiro-2: {condition: service_healthy}
    ports: ["127.0.0.1:7410:7410", "127.0.0.1:7411:7411"]
    environment:
      PROXY_GRPC: 0.0.0.0:7410
      PROXY_HTTP: 0.0.0.0:7411
      REPLICA_0_GRPC: keiro-0:7410
      REPLICA_0_HTTP: keiro-0:7411
      REPLICA_1_GRPC: keiro-1:7410
      REPLICA_1_HTTP: keiro-1:7411
      REPLICA_2_GRPC: keiro-2:7410
      REPLICA_2_HTTP: keiro-2:7411

  loader:
    extends: {file: services.yaml, service: loader}
    depends_on:
      keiro: {condition: service_started}

  prometheus:
    <<: *after-secrets
    extends: {file: services.yaml, service: prometheus}
    volumes:
      - ./replica-targets.yaml:/etc/prometheus/targets.yaml:ro

  grafana:
    <<: *after-secrets
    extends: {file: services.yaml, service: grafana}

volumes:
  postgres-data:
  prometheus-data:
  grafana-data:
  keiro-secrets:
  prometheus-secrets:
  grafana-secrets:
  postgres-secrets:
