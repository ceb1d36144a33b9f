# A count that is final only in a run's last scrape is held for five minutes, so that its alert outlives the run.
groups:
  - name: proofload
    rules:
      - alert: ProofloadSamplesFail
        expr: >-
          sum by (run, plan) (rate(proofload_response_seconds_count{outcome="failure"}[1m]))
          / sum by (run, plan) (rate(proofload_response_seconds_count[1m])) > 0.05
        for: 1m
        annotations: {summary: "More than 5% of the samples fail."}
      - alert: ProofloadGeneratorLags
        expr: >-
          max by (run, plan) (rate(proofload_generator_stalled_seconds_total[1m])) > 0.1
        for: 1m
        annotations: {summary: "The generator is the limit, so its times cannot be trusted."}
      - alert: ProofloadLoadNotDelivered
        expr: >-
          sum by (run, plan) (rate(proofload_rate_started_total[1m]))
          < 0.99 * sum by (run, plan) (rate(proofload_rate_offered_total[1m]))
        for: 1m
        annotations: {summary: "Loops start more slowly than they are offered."}
      - alert: ProofloadMessagesLost
        expr: >-
          sum by (run, plan) (last_over_time(proofload_mqtt_lost_total[5m])) > 0
        annotations: {summary: "MQTT messages were lost."}
      - alert: ProofloadAtomicityBroken
        expr: >-
          sum by (run, plan) (last_over_time(
          {__name__=~"proofload_atomicity_(lost|partial|aborted_visible|divergent|duplicate|in_doubt)_total"}[5m])) > 0
        annotations: {summary: "A write was not atomic."}
      - alert: ProofloadTargetHeapFull
        expr: >-
          min_over_time(proofload_resources_heap_percent[2m]) > 90
        annotations: {summary: "The target's heap stays above 90%."}
      - alert: ProofloadTargetUnreadable
        expr: >-
          rate(proofload_resources_failed_scrapes_total[1m]) > 0
        for: 1m
        annotations: {summary: "A monitored endpoint does not answer."}
