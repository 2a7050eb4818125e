"""Real Rasa on questions that it was not trained on. The engine is left out, so that a thousand take seconds."""

import json

import aiohttp

from actions.actions import ACTIONS
from actions.wording import Wording
from bot.bundle import ROOT
from bot.home import writable_folder
from bot.rasa_host.client import RasaClient
from bot.rasa_host.project import trained_project
from bot.rasa_host.server import running_rasa
from bot.settings import Settings
from language.question import analyse
from tests.actions.samples import answer

SAMPLE_SIZE = 1000


class RecordingAnswerer:
    def __init__(self):
        self.asked = set()

    async def answer(self, question):
        self.asked.add(question)
        return answer(language=question.language)


async def test_questions_reach_the_documents_as_visao_ask_would_put_them(tmp_path):
    files = sorted(ROOT.glob("models/corpus/companies/*/questions.jsonl"))
    texts = [json.loads(line)["question"] for file in files for line in file.read_bytes().splitlines()]
    texts = texts[:: len(texts) // SAMPLE_SIZE]
    answerer = RecordingAnswerer()
    project = await trained_project(writable_folder(Settings().cache, "VISAO_CACHE"), tmp_path)
    actions = [action(answerer, Wording()) for action in ACTIONS]
    async with running_rasa(project, actions, tmp_path) as rasa, aiohttp.ClientSession() as session:
        client = RasaClient(session, rasa.url)
        replies = [await client.say(str(number), text, "en") for number, text in enumerate(texts)]
    missed = [
        text
        for text, reply in zip(texts, replies, strict=True)
        if not reply.answer or analyse(text) not in answerer.asked
    ]
    assert len(missed) <= len(texts) // 200, missed
