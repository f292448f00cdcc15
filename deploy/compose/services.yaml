# What compose.yaml and replicas.yaml share. They say what waits for what, and name the volumes.

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  secrets:
    <<: *confined
    build: ../..
    restart: "no"
    user: "0"
    network_mode: none
    entrypoint: [sh, /make-secrets, /secrets]
    healthcheck: {disable: true}
    volumes:
      - ./make-secrets:/make-secrets:ro
      - keiro-secrets:/secrets/keiro
      - prometheus-secrets:/secrets/prometheus
      - grafana-secrets:/secrets/grafana
      - postgres-secrets:/secrets/postgres

  server:
    <<: *confined
    build: ../..
    environment:
      KEIRO_TOKEN_FILE: /secrets/tokens
    tmpfs: [/tmp]
    volumes:
      - keiro-secrets:/secrets:ro

  proxy:
    <<: *confined
    image: haproxy:2.6.22
    volumes:
      - ../haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro

  # Loads each map in the folder, and again when its file is saved.
  loader:
    <<: *confined
    build: ../..
    entrypoint: [keiro, map, sync, /maps, --watch]
    environment:
      KEIRO_SERVER: keiro:7410
      KEIRO_TOKEN_FILE: /secrets/token
    volumes:
      - ${KEIRO_MAPS:-./maps}:/maps:ro
      - keiro-secrets:/secrets:ro

  prometheus:
    <<: *confined
    image: prom/prometheus:v2.53.5
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ../prometheus/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../prometheus/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus-secrets:/etc/prometheus/secrets:ro
      - prometheus-data:/prometheus

  grafana:
    <<: *confined
    image: grafana/grafana:12.1.1
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /dashboards/keiro.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    tmpfs: [/tmp]
    volumes:
      - ../grafana/datasource.yaml:/etc/grafana/provisioning/datasources/keiro.yaml:ro
      - ../grafana/provider.yaml:/etc/grafana/provisioning/dashboards/keiro.yaml:ro
      - ../grafana/dashboard.json:/dashboards/keiro.json:ro
      - grafana-secrets:/secrets:ro
      - grafana-data:/var/lib/grafana
