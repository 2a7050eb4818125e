"""A real desk, index and gateway, with a script for the dialogue. The models are stand-ins unless given."""

import re
from dataclasses import dataclass
from types import SimpleNamespace

from actions.answerer import Answerer
from bot.staff import site
from bot.web.gateway import create_gateway
from desk.conversations import Who
from desk.corrector import Corrector
from desk.grouping import Grouper
from desk.sessions import Sessions
from language.question import analyse
from reasoning.engine import Engine
from reasoning.indexing import index_source
from retrieval.store import Store
from tests.bot.scripted import Script, scripted_services
from tests.retrieval.fakes import fake_models

MARKUP = "<img src=x onerror=alert(1)>"
CARDS = """# Cards

## Declined payments

A card is declined because its daily limit is reached. The limit resets at midnight.

Shops abroad may refuse it too.

## Fees

Replacing a card costs $5. Cash withdrawals are free.
"""


def stand_in_models(version="one"):
    """Only questions with the same terms are the same to them."""
    models = fake_models(version)
    models.nli = SimpleNamespace(infer=lambda pairs: [SimpleNamespace(entailment=0.0) for _ in pairs])
    return models


@dataclass
class Office:
    services: object
    engine: Engine
    corrector: Corrector
    documents: object
    client: object = None

    @classmethod
    async def open(cls, folder, models, documents, **options):
        store, answerer = Store(folder / "index.sqlite3"), Answerer()
        services = scripted_services(folder / "home", Script(), store=store, answerer=answerer, **options)
        corrector = Corrector(services.desk, store, models)
        office = cls(services, Engine(models, store, corrector), corrector, folder / "documents")
        office.documents.mkdir()
        office.index(documents)
        await answerer.start(lambda: office.engine)
        return office

    def app(self):
        app = create_gateway(self.services)
        site.attach(app, self.services)
        return app

    def close(self):
        self.services.answerer.close()
        self.services.desk.close()

    @property
    def secret(self):
        return Sessions(self.services.desk).secret()

    def index(self, documents):
        for name, text in documents.items():
            (self.documents / name).unlink() if text is None else (self.documents / name).write_text(text)
        index_source(self.documents, self.services.store, self.engine.models)

    def corrected(self, text):
        question = analyse(text)
        return self.corrector(question, self.engine.embed([question.tidy])[0])

    async def say(self, text, customer="ann", channel="web"):
        return await self.services.assistant.chat(Who(channel, customer, customer), text, "en")

    async def group(self):
        await Grouper(self.services.desk.database, self.services.answerer).catch_up()

    async def read(self, path):
        response = await self.client.get(f"/desk{path}")
        assert response.status == 200, await response.text()
        return await response.text()

    async def post(self, path, *pairs, **fields):
        token = re.search(r'name="csrf" value="(\w+)"', await self.read("/explain"))[1]
        return await self.client.post(f"/desk{path}", data=[("csrf", token), *pairs, *fields.items()])

    async def sign_in(self, name="Lan", **fields):
        return await self.post("/login", **{"name": name, "secret": self.secret, **fields})
