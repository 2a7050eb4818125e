import re
import time

import pytest
from typer.testing import CliRunner

from bot.cli.desk import app as commands
from bot.staff.login import COOKIE
from desk.sessions import SESSION_SECONDS, Sessions
from models.errors import VisaoError
from tests.staff.desks import MARKUP


def guarded_routes(office):
    for route in office.client.app.router.routes():
        path = route.resource.canonical
        if path.startswith("/desk") and not path.startswith(("/desk/static", "/desk/login")):
            yield route.method, re.sub(r"\{\w+\}", "1", path)


async def signed_in(office):
    return (await office.client.get("/desk")).url.path == "/desk"


async def test_no_route_answers_before_signing_in(make_office):
    office = await make_office()
    routes = list(guarded_routes(office))
    assert len(routes) > 15
    for method, path in routes:
        response = await office.client.request(method, path, allow_redirects=False)
        assert (response.status, response.headers["Location"].split("?")[0]) == (303, "/desk/login"), path


async def test_every_form_needs_its_token(office):
    for path in ["/desk/login", *(path for method, path in guarded_routes(office) if method == "POST")]:
        for data in ({}, {"csrf": "0" * 64}, {"csrf": "thẻ"}):
            assert (await office.client.post(path, data=data)).status == 403, path
    assert await signed_in(office)


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
async def test_a_form_from_another_site_is_refused_even_with_the_token(office, site):
    office.client.session.headers["Sec-Fetch-Site"] = site
    assert (await office.post("/logout")).status == 403


async def test_signing_in_gives_a_new_private_cookie_and_goes_on_to_the_page(make_office):
    office = await make_office()
    form = await office.client.get("/desk/gaps?days=7")
    assert "script-src 'self'" in form.headers["Content-Security-Policy"]
    response = await office.sign_in(next=form.url.query["next"], secret=f" {office.secret}\n")
    cookie = response.history[0].cookies[COOKIE]
    assert response.url.path_qs == "/desk/gaps?days=7"
    assert cookie.value != form.cookies[COOKIE].value
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Lax", "/desk")
    assert response.headers["Cache-Control"] == "no-store"


async def test_signing_in_never_leads_off_the_desk(office):
    for elsewhere in ("//example.invalid", "https://example.invalid/desk", "/desk/../api", "/desk\r\nX: y"):
        response = await office.client.get("/desk/login", params={"next": elsewhere}, allow_redirects=False)
        assert response.headers["Location"] == "/desk"


async def test_wrong_secrets_are_refused_and_then_limited(make_office):
    office = await make_office()
    responses = [await office.sign_in(name=MARKUP, secret=f"sai mật khẩu {attempt}") for attempt in range(21)]
    assert [response.status for response in responses] == [403] * 20 + [429]
    assert MARKUP not in await responses[0].text()
    assert not await signed_in(office)


async def test_a_session_ends_by_signing_out_by_age_and_with_the_secret(office):
    kept = office.client.session.cookie_jar.filter_cookies(office.client.make_url("/desk"))[COOKIE].value
    await office.post("/logout")
    assert Sessions(office.services.desk).name_of(kept) is None

    await office.sign_in()
    old = office.secret
    assert Sessions(office.services.desk).renew_secret() != old
    assert not await signed_in(office)
    assert (await office.sign_in(secret=old)).status == 403

    await office.sign_in()
    assert await signed_in(office)
    office.services.desk.database.clock = lambda: time.time() + SESSION_SECONDS
    assert not await signed_in(office)


async def test_a_chosen_secret_replaces_the_stored_one(make_office, monkeypatch):
    monkeypatch.setenv("VISAO_DESK_SECRET", "a long secret of our own")
    office = await make_office()
    assert (await office.sign_in()).status == 403
    assert (await office.sign_in(secret="a long secret of our own")).url.path == "/desk"
    token = Sessions(office.services.desk, "first").sign_in("Lan", "first")
    assert Sessions(office.services.desk, "second").name_of(token) is None


def test_the_command_shows_and_renews_the_secret(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VISAO_HOME", str(tmp_path))
    monkeypatch.setattr("bot.console.configure_logging", lambda **options: None)

    def printed(*options):
        return CliRunner().invoke(commands, ["secret", *options], catch_exceptions=False).stdout.strip()

    first = printed()
    assert len(first) == 32 and printed() == first != printed("--demo")
    assert printed("--renew") == printed() != first
    monkeypatch.setenv("VISAO_DESK_SECRET", "short")
    with pytest.raises(VisaoError, match="VISAO_DESK_SECRET is not valid"):
        printed()


async def test_bad_requests_get_a_page_that_says_so(office):
    for path in ("/nothing", "/conversations/7", f"/conversations/{'9' * 30}", "/export/other.csv"):
        response = await office.client.get(f"/desk{path}")
        assert (response.status, response.content_type) == (404, "text/html")
    for path in ("/", "?days=x", "/gaps?page=-1&days=5", f"/gaps?page={'9' * 18}", "/corrections/edit?gap=²"):
        assert "Visao desk" in await office.read(path)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (await office.client.post("/desk/explain", data=b"question=\xff", headers=form)).status == 400
    assert (await office.post("/corrections/edit", pick="{")).status == 400
    assert "The question is empty" in await (await office.post("/explain", question="\0")).text()
