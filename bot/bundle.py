"""The files that ship beside the code, in a checkout and in a wheel alike."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
DEMO_DOCUMENTS = ROOT / "data" / "demo"
DEMO_QUESTIONS = ROOT / "evaluation" / "demo" / "questions.jsonl"
