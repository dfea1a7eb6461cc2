"""`kingsblood doctor`, passing and failing."""

import copy
import math
import shutil
import sqlite3
import ssl
import subprocess
from contextlib import closing

import discord as library
import pytest
import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.config import Config
from bot.delivery import errors
from bot.doctor import checkup
from tests.hosting.rest import DM, GM, LAUNCH, TOKEN, Fault
from tests.hosting.standin import StandIn

pytestmark = pytest.mark.asyncio(loop_scope="session")

CHANNEL = 99


async def test_all_is_well_beside_a_running_bot_and_nothing_is_left_behind(
    discord, table, monkeypatch
):
    monkeypatch.setattr(discord, "limited", False)
    link = f"https://discord.com/channels/1/{CHANNEL}"
    status, told = await discord.kingsblood(discord.folder, "doctor", "--channel", link)
    assert (status, "FAIL" in told, told.splitlines()[-1]) == (0, False, "All is well.")
    for deed in ("post", "edit", "remove"):
        for kind in ("a plain message", "a laid-out message", "a file", "a laid-out picture"):
            assert f"ok    It can {deed} {kind}." in told
    assert ("It can pin" in told, "is sound" in told, TOKEN in told) == (True, True, False)
    assert (len(discord.posted[CHANNEL]), len(discord.dms(GM))) == (4, 1)
    assert [each for each in discord.messages.values() if each["channel_id"] == str(CHANNEL)] == []
    assert (discord.identifies, discord.syncs) == (1, 1)
    await (await table.gain()).reply()


@pytest_asyncio.fixture(loop_scope="session")
async def faulty(running):
    """Another Discord, which is right until a test spoils it."""
    async with StandIn.open(limited=False) as other:
        other.commands = copy.deepcopy(running.commands)
        yield other


@pytest.fixture
def failures(faulty, tmp_path, monkeypatch, capsys):
    """Runs the doctor in this process. Gives each failure with its remedy."""
    monkeypatch.setattr(library.http.Route, "BASE", f"http://{faulty.address}/api/v10")

    async def examine(token=TOKEN):
        config = Config(
            _env_file=None,
            DISCORD_TOKEN=token,
            database=tmp_path / "bot.db",
            api_url=f"http://{faulty.address}",
        )
        assert await checkup.run(config, CHANNEL) == 1
        findings = capsys.readouterr().out.replace("\n      ", " ").splitlines()
        return [each for each in findings if each.startswith("FAIL")]

    return examine


def assert_names(found, *remedies):
    assert len(found) == len(remedies), found
    for failure, remedy in zip(found, remedies, strict=True):
        assert remedy in failure


@pytest.mark.parametrize("token", ["", "wrong"])
async def test_a_missing_or_rejected_token(failures, token):
    assert_names(await failures(token), "Reset Token")


async def test_discord_out_of_reach(faulty, failures):
    faulty.faults.append(Fault("/", 503, times=math.inf))
    assert_names(await failures(), "firewall")


async def test_each_wrong_setting_says_what_to_change(faulty, failures, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as db:
        db.execute("CREATE TABLE another_programs (x)")
    app = faulty.application
    app |= {"interactions_endpoint_url": "https://example.com", "bot_require_code_grant": True}
    app["integration_types_config"]["0"]["oauth2_install_params"]["scopes"].remove("bot")
    faulty.commands = [each for each in faulty.commands if each["name"] != "roll"]
    faulty.connections_left, faulty.skew = 20, 60
    faulty.faults.append(Fault(f"GET /channels/{CHANNEL}", 404, errors.UNKNOWN_CHANNEL))
    assert_names(
        await failures(),
        "kingsblood restore",
        "clear it under General Information",
        "turn off Requires OAuth2 Code Grant",
        "add the scope bot",
        "/roll",
        "KINGSBLOOD_RESTART_GAP",
        "ahead of Discord's",
        "Copy Link",
    )


async def test_each_missing_permission_is_named_and_the_channel_is_left_clean(faulty, failures):
    install = faulty.application["integration_types_config"]["0"]["oauth2_install_params"]
    install["permissions"] = str(
        int(install["permissions"]) & ~library.Permissions.attach_files.flag
    )
    faulty.faults += [
        Fault("/pins/", 403, 50013),
        Fault(f"/channels/{DM + GM}/", 403, errors.DMS_CLOSED),
    ]
    assert_names(await failures(), "Attach Files", "Grant the bot Pin Messages", "allow DMs")
    assert faulty.messages == {}


async def test_a_channel_that_it_cannot_post_in_is_one_failure(faulty, failures):
    faulty.faults.append(Fault(f"POST /channels/{CHANNEL}/", 403, 50013, times=math.inf))
    assert_names(await failures(), "Grant the bot Send Messages")


async def test_an_activitys_launch_command_is_no_failure(faulty, failures):
    faulty.commands.append(LAUNCH)
    faulty.connections_left = 20
    assert_names(await failures(), "KINGSBLOOD_RESTART_GAP")


@pytest.fixture
def untrusted(tmp_path):
    """A server's TLS, with a certificate that no root vouches for."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -days 1"
    made = [*request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(made, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes the certificate.")
async def test_a_python_without_root_certificates_is_told_so(
    untrusted, tmp_path, monkeypatch, capsys
):
    server = TestServer(web.Application(), host="127.0.0.1")
    await server.start_server(ssl=untrusted)
    address = f"https://127.0.0.1:{server.port}/api/v10"
    monkeypatch.setattr(library.http.Route, "BASE", address)
    config = Config(
        _env_file=None, DISCORD_TOKEN=TOKEN, database=tmp_path / "bot.db", api_url=address
    )
    try:
        assert await checkup.run(config, None) == 1
    finally:
        await server.close()
    told = capsys.readouterr().out
    assert ("CERTIFICATE_VERIFY_FAILED" in told, "Install Certificates" in told) == (True, True)
    assert "firewall" not in told
