action_endpoint:
  url: ${ACTION_URL}
  enable_selective_domain: true  # no action reads the domain, so it is not sent

tracker_store:
  type: bot.in_rasa.tracker_store.ForgetfulTrackerStore
