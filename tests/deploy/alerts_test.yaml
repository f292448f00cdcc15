# For `promtool test rules`. In each case the server "ill" must raise its alert, and "well", which
# comes near to it, none.
rule_files: [../../deploy/prometheus/alerts.yaml]
evaluation_interval: 30s

tests:
  - name: a server that stays down, but not one that restarts
    interval: 30s
    input_series:
      - {series: 'up{job="keiro", instance="ill"}', values: 1 0 0 0}
      - {series: 'up{job="keiro", instance="well"}', values: 1 1 0 0}
    promql_expr_test:
      - expr: &firing count by (alertname, instance) (ALERTS{alertstate="firing", instance!=""})
        eval_time: 90s
        exp_samples: [{labels: '{alertname="KeiroDown", instance="ill"}', value: 1}]

  - name: no server is listed
    interval: 30s
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: [{labels: '{alertname="KeiroDown"}', value: 1}]

  - name: a store that stays down, but not one that restarts
    interval: 30s
    input_series:
      - {series: 'keiro_store_up{instance="ill"}', values: 1 0 0 0}
      - {series: 'keiro_store_up{instance="well"}', values: 1 0 1 0}
    promql_expr_test:
      - expr: *firing
        eval_time: 90s
        exp_samples: [{labels: '{alertname="KeiroStoreDown", instance="ill"}', value: 1}]

  - name: a write that failed just now, but not long ago
    interval: 30s
    input_series:
      - {series: 'keiro_store_failures_total{instance="ill"}', values: 0x19 1}
      - {series: 'keiro_store_failures_total{instance="well"}', values: 0 1x19}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: [{labels: '{alertname="KeiroStoreFailing", instance="ill"}', value: 1}]

  - name: the server's faults, but not its callers'
    interval: 30s
    input_series:
      - {series: 'keiro_rpc_requests_total{instance="ill", code="OK"}', values: 0+100x20}
      - {series: 'keiro_rpc_requests_total{instance="ill", code="INTERNAL"}', values: 0+2x20}
      - {series: 'keiro_rpc_requests_total{instance="well", code="NOT_FOUND"}', values: 0+200x20}
      - {series: 'keiro_rpc_requests_total{instance="well", code="INTERNAL"}', values: 0+1x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: [{labels: '{alertname="KeiroCallsFailing", instance="ill"}', value: 1}]

  - name: shedding that goes on, but not a burst
    interval: 30s
    input_series:
      - {series: 'keiro_calls_shed_total{instance="ill"}', values: 0+5x20}
      - {series: 'keiro_calls_shed_total{instance="well"}', values: 0x9 9000x10}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: [{labels: '{alertname="KeiroOverloaded", instance="ill"}', value: 1}]

  - name: memory short of where edits are refused, but not where indexes stop
    interval: 30s
    input_series:
      - {series: 'keiro_memory_bytes{instance="ill"}', values: 85x20}
      - {series: 'keiro_memory_budget_bytes{instance="ill"}', values: 100x20}
      - {series: 'keiro_memory_bytes{instance="well"}', values: 150x20}
      - {series: 'keiro_memory_budget_bytes{instance="well"}', values: 200x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: [{labels: '{alertname="KeiroMemoryLow", instance="ill"}', value: 1}]

  - name: slow commits, 20 in 1,000 but not 5
    interval: 30s
    input_series:
      - series: keiro_store_commit_duration_seconds_bucket{instance="ill", le="0.25"}
        values: 0+980x30
      - series: keiro_store_commit_duration_seconds_bucket{instance="ill", le="0.5"}
        values: 0+1000x30
      - series: keiro_store_commit_duration_seconds_bucket{instance="ill", le="+Inf"}
        values: 0+1000x30
      - series: keiro_store_commit_duration_seconds_bucket{instance="well", le="0.25"}
        values: 0+995x30
      - series: keiro_store_commit_duration_seconds_bucket{instance="well", le="0.5"}
        values: 0+1000x30
      - series: keiro_store_commit_duration_seconds_bucket{instance="well", le="+Inf"}
        values: 0+1000x30
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples: [{labels: '{alertname="KeiroCommitsSlow", instance="ill"}', value: 1}]

  - name: slow searches, 20 in 1,000 but not 5
    interval: 30s
    input_series:
      - series: keiro_search_duration_seconds_bucket{instance="ill", le="0.05"}
        values: 0+980x30
      - series: keiro_search_duration_seconds_bucket{instance="ill", le="0.1"}
        values: 0+1000x30
      - series: keiro_search_duration_seconds_bucket{instance="ill", le="+Inf"}
        values: 0+1000x30
      - series: keiro_search_duration_seconds_bucket{instance="well", le="0.05"}
        values: 0+995x30
      - series: keiro_search_duration_seconds_bucket{instance="well", le="0.1"}
        values: 0+1000x30
      - series: keiro_search_duration_seconds_bucket{instance="well", le="+Inf"}
        values: 0+1000x30
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples: [{labels: '{alertname="KeiroSearchesSlow", instance="ill"}', value: 1}]

  - name: slow sessions, 20 in 1,000 but not 5
    interval: 30s
    input_series:
      - series: keiro_session_notice_duration_seconds_bucket{instance="ill", le="0.5"}
        values: 0+980x30
      - series: keiro_session_notice_duration_seconds_bucket{instance="ill", le="1"}
        values: 0+1000x30
      - series: keiro_session_notice_duration_seconds_bucket{instance="ill", le="+Inf"}
        values: 0+1000x30
      - series: keiro_session_notice_duration_seconds_bucket{instance="well", le="0.5"}
        values: 0+995x30
      - series: keiro_session_notice_duration_seconds_bucket{instance="well", le="1"}
        values: 0+1000x30
      - series: keiro_session_notice_duration_seconds_bucket{instance="well", le="+Inf"}
        values: 0+1000x30
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples: [{labels: '{alertname="KeiroSessionsLate", instance="ill"}', value: 1}]
