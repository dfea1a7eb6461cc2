"""Backing up and restoring, where the disk is too small."""

import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.storage import backups, database

MB = 2**20


@pytest.fixture
def source(tmp_path):
    """A database of a little over 3 MB."""
    path = tmp_path / "bot.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        database.prepare(db)
        database.remember(db, "filling", "x" * 3 * MB)
    return path


def leave_free(monkeypatch, folder, megabytes):
    """Whatever is written in the folder from now on takes from that."""

    def used():
        return sum(each.stat().st_size for each in folder.iterdir())

    total = used() + megabytes * MB
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=total - used()))


def names(folder):
    return {each.name for each in folder.iterdir()} - {"bot.db.lock"}


def test_a_backup_leaves_the_databases_disk_room_to_play(source, tmp_path, monkeypatch):
    leave_free(monkeypatch, tmp_path, 102)
    with pytest.raises(database.Unavailable, match="too small, by at least 2 MB"):
        backups.back_up(source, tmp_path / "copy.db")
    assert names(tmp_path) == {"bot.db"}
    leave_free(monkeypatch, tmp_path, 104)
    backups.back_up(source, tmp_path / "copy.db")
    assert names(tmp_path) == {"bot.db", "copy.db"}


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on a file's size.")
def test_a_backup_that_fails_midway_leaves_nothing(source, tmp_path):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (MB, usual[1]))
    try:
        with pytest.raises(database.Unavailable, match="could not be written"):
            backups.back_up(source, tmp_path / "copy.db")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert names(tmp_path) == {"bot.db"}


def test_a_restore_with_no_room_changes_nothing(source, tmp_path, monkeypatch):
    backups.back_up(source, copy := tmp_path / "copy.db")
    leave_free(monkeypatch, tmp_path, 2)
    with copy.open("rb") as backup, pytest.raises(database.Unavailable, match="too small"):
        backups.restore(backup, source)
    assert names(tmp_path) == {"bot.db", "copy.db"}


def test_a_restore_is_not_overlaid_by_the_log_of_a_deleted_database(source, tmp_path):
    backups.back_up(source, copy := tmp_path / "copy.db")
    log = tmp_path / "bot.db-wal"
    with closing(sqlite3.connect(source, isolation_level=None)) as db:
        database.remember(db, "later", "yes")
        left_by_a_crash = log.read_bytes()
    source.unlink()
    log.write_bytes(left_by_a_crash)
    with copy.open("rb") as backup:
        assert backups.restore(backup, source) is None
    assert not log.exists()
    with closing(sqlite3.connect(source)) as db:
        assert database.recall(db, "later") is None
