# Scrapes each server that targets.yaml lists, with the read-only token in secrets/token. Both lie
# beside this file. List the replicas themselves, never their proxy.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: keiro
    authorization:
      credentials_file: secrets/token
    file_sd_configs:
      - files: [targets.yaml]
