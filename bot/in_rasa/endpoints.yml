action_endpoint:
  url: ${ACTION_URL}

tracker_store:
  type: bot.in_rasa.tracker_store.ForgetfulTrackerStore
