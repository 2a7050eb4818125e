"""Prometheus's measures of the traffic. Labels are ours alone: nothing that a customer sent becomes one."""

from prometheus_client import Counter, Gauge, Histogram

TURNS = Counter("visao_turns", "Messages of customers, by what came of them.", ["channel", "outcome"])
REPLY_SECONDS = Histogram(
    "visao_reply_seconds", "From a message to its reply.", buckets=(0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60)
)
REFUSED = Counter("visao_refused", "Messages turned away because too many were waiting.")
RESPONSES = Counter("visao_http_responses", "Responses of the gateway.", ["route", "status"])
READY = Gauge("visao_ready", "1 when a message would be answered.")
WAITING = Gauge("visao_waiting", "Messages being answered by this process, or waiting to be.")
QUEUED = Gauge("visao_queued", "Items in the stored queues.", ["queue"])
HANDOFFS = Gauge("visao_handoffs", "Open hand-offs.", ["status"])
