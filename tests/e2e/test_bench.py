import json
import re

from tests.e2e.processes import visao


def test_bench_scores_the_real_server_and_leaves_the_users_settings_alone(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "pool.md").write_text("# Pool\n\nThe pool is closed because the pump broke.\n")
    row = {"question": "Why is the pool closed?", "doc": "pool.md", "answers": ["the pump broke"]}
    (tmp_path / "questions.jsonl").write_text(json.dumps(row))
    # A server that inherited this would stop at once: nothing listens there.
    unreachable = "postgresql://visao@/visao?host=" + str(tmp_path)
    done = visao(tmp_path, "bench", "questions.jsonl", "--docs", "docs", "--no-peer", database_url=unreachable)
    assert done.returncode == 0, done.stderr
    for system in ("Visao", "Paper"):
        assert re.search(rf"^{system}, en +1 +\d+ +\d+ +100 +0$", done.stdout, re.MULTILINE), done.stdout
    assert re.search(r"embedder +reranker +reader +nli +the rest", done.stdout)
