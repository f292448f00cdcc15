# Alerts for servers that Prometheus scrapes as the job "keiro". Critical means that calls fail.
groups:
  - name: keiro
    rules:
      - alert: KeiroDown
        expr: up{job="keiro"} == 0 or absent(up{job="keiro"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The server is down or not listed, or it refuses Prometheus's token.

      - alert: KeiroStoreDown
        expr: keiro_store_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The server cannot use its store. Its log has the cause.

      - alert: KeiroStoreFailing
        expr: increase(keiro_store_failures_total[5m]) > 0
        labels: {severity: critical}
        annotations:
          summary: The store has refused writes. Check its free space.

      - alert: KeiroCallsFailing
        expr: |
          sum by (job, instance) (
            rate(keiro_rpc_requests_total{code=~"INTERNAL|UNKNOWN|DATA_LOSS|UNAVAILABLE"}[5m]))
          / sum by (job, instance) (rate(keiro_rpc_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: More than 1% of calls fail through no fault of their callers.

      - alert: KeiroOverloaded
        expr: rate(keiro_calls_shed_total[1m]) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The server keeps shedding calls. Add cores or replicas, or send batches.

      # Indexes stop growing at 75%, and changes to maps are refused at 87.5%.
      - alert: KeiroMemoryLow
        expr: keiro_memory_bytes / keiro_memory_budget_bytes > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 80% of the memory budget is used. Raise --memory, or delete maps.

      - alert: KeiroCommitsSlow
        expr: |
          histogram_quantile(0.99, rate(keiro_store_commit_duration_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One commit in 100 takes over 250 ms, and edits wait for it. Check the disk.

      - alert: KeiroSearchesSlow
        expr: |
          histogram_quantile(0.99,
            sum by (job, instance, le) (rate(keiro_search_duration_seconds_bucket[5m]))) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One search in 100 takes over 50 ms. A lower --slow-seconds logs such calls.

      - alert: KeiroSessionsLate
        expr: |
          histogram_quantile(0.99, rate(keiro_session_notice_duration_seconds_bucket[5m])) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Sessions take over 500 ms to follow one edit in 100.
