# Each alert must fire for the run "bad" and stay quiet for the run "good": promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 10s
tests:
  - interval: 10s
    input_series:
      - {series: 'proofload_response_seconds_count{run="bad", plan="p", outcome="failure"}', values: 0+10x30}
      - {series: 'proofload_response_seconds_count{run="good", plan="p", outcome="failure"}', values: 0+1x30}
      - {series: 'proofload_response_seconds_count{run="bad", plan="p", outcome="success"}', values: 0+90x30}
      - {series: 'proofload_response_seconds_count{run="good", plan="p", outcome="success"}', values: 0+99x30}
    alert_rule_test:
      - alertname: ProofloadSamplesFail
        eval_time: 5m
        exp_alerts:
          - exp_labels: {run: bad, plan: p}
            exp_annotations: {summary: "More than 5% of the samples fail."}
  - interval: 10s
    input_series:
      - {series: 'proofload_generator_stalled_seconds_total{run="bad", plan="p"}', values: 0+2x30}
      - {series: 'proofload_generator_stalled_seconds_total{run="good", plan="p"}', values: 0+0.5x30}
    alert_rule_test:
      - alertname: ProofloadGeneratorLags
        eval_time: 5m
        exp_alerts:
          - exp_labels: {run: bad, plan: p}
            exp_annotations: {summary: "The generator is the limit, so its times cannot be trusted."}
  - interval: 10s
    input_series:
      - {series: 'proofload_rate_offered_total{run="bad", plan="p"}', values: 0+1000x30}
      - {series: 'proofload_rate_offered_total{run="good", plan="p"}', values: 0+1000x30}
      - {series: 'proofload_rate_started_total{run="bad", plan="p"}', values: 0+900x30}
      - {series: 'proofload_rate_started_total{run="good", plan="p"}', values: 0+1000x30}
    alert_rule_test:
      - alertname: ProofloadLoadNotDelivered
        eval_time: 5m
        exp_alerts:
          - exp_labels: {run: bad, plan: p}
            exp_annotations: {summary: "Loops start more slowly than they are offered."}
  - interval: 10s
    input_series:
      - {series: 'proofload_mqtt_lost_total{run="bad", plan="p"}', values: 0 0 3 stale}
      - {series: 'proofload_mqtt_lost_total{run="good", plan="p"}', values: 0 0 0 stale}
    alert_rule_test:
      - alertname: ProofloadMessagesLost
        eval_time: 5m
        exp_alerts:
          - exp_labels: {run: bad, plan: p}
            exp_annotations: {summary: "MQTT messages were lost."}
  - interval: 10s
    input_series:
      - {series: 'proofload_atomicity_partial_total{run="bad", plan="p"}', values: 0 0 1 stale}
      - {series: 'proofload_atomicity_partial_total{run="good", plan="p"}', values: 0 0 0 stale}
      - {series: 'proofload_atomicity_lost_total{run="bad", plan="p"}', values: 0 0 0 stale}
      - {series: 'proofload_atomicity_lost_total{run="good", plan="p"}', values: 0 0 0 stale}
      - {series: 'proofload_atomicity_late_total{run="bad", plan="p"}', values: 0 0 0 stale}
      - {series: 'proofload_atomicity_late_total{run="good", plan="p"}', values: 0 0 4 stale}
    alert_rule_test:
      - alertname: ProofloadAtomicityBroken
        eval_time: 5m
        exp_alerts:
          - exp_labels: {run: bad, plan: p}
            exp_annotations: {summary: "A write was not atomic."}
  - interval: 10s
    input_series:
      - {series: 'proofload_resources_heap_percent{run="bad", plan="p", target="app"}', values: 95x30}
      - {series: 'proofload_resources_heap_percent{run="good", plan="p", target="app"}', values: 95x25 40 95x3}
    alert_rule_test:
      - alertname: ProofloadTargetHeapFull
        eval_time: 5m
        exp_alerts:
          - exp_labels: {run: bad, plan: p, target: app}
            exp_annotations: {summary: "The target's heap stays above 90%."}
  - interval: 10s
    input_series:
      - {series: 'proofload_resources_failed_scrapes_total{run="bad", plan="p", target="app"}', values: 0+10x30}
      - {series: 'proofload_resources_failed_scrapes_total{run="good", plan="p", target="app"}', values: 1x30}
    alert_rule_test:
      - alertname: ProofloadTargetUnreadable
        eval_time: 5m
        exp_alerts:
          - exp_labels: {run: bad, plan: p, target: app}
            exp_annotations: {summary: "A monitored endpoint does not answer."}
