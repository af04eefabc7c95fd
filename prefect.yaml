# Deploy with:  SHIFTLOCK_WORK_POOL=my-pool prefect deploy --all
# Workers import the flows from the Shiftlock that is installed on them; see docs/deploying.md.
name: shiftlock

# An entrypoint that names a module needs no code to be fetched.
pull: []

definitions:
  pool: &pool
    name: "{{ $SHIFTLOCK_WORK_POOL }}"
    job_variables:
      env:
        # Keeps a config.py or flows/ in the working folder from being taken for ours.
        PYTHONSAFEPATH: "1"
        DO_NOT_TRACK: "1"

deployments:
  - name: handle-requests
    entrypoint: flows.requests.handle_requests
    work_pool: *pool
    schedules:
      - interval: 60

  - name: upkeep
    entrypoint: flows.upkeep.upkeep
    work_pool: *pool
    schedules:
      - interval: 300

  - name: hubspot-sync
    entrypoint: flows.hubspot.hubspot_sync
    work_pool: *pool
    schedules:
      - interval: 60

  - name: follow-payments
    entrypoint: flows.payments.follow_payments
    work_pool: *pool
    schedules:
      - interval: 60

  - name: contested-report
    entrypoint: flows.report.contested_report
    work_pool: *pool
    schedules:
      - cron: "0 6 * * MON"
