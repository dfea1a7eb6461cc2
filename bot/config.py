"""Settings, from the environment or a `.env` file."""

from pathlib import Path

import platformdirs
from pydantic import Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KINGSBLOOD_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr = Field(SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = platformdirs.user_data_path("kingsblood", appauthor=False) / "kingsblood.db"
    api_url: HttpUrl | None = None
    restart_gap: int = Field(0, ge=0, le=3600)
    commands_per_minute: int = Field(200, ge=0)  # For each person. 0 is no limit.
    requests_per_second: float = Field(48, ge=1)  # Of the 50 that Discord allows most bots.
    workers: int | None = Field(None, ge=1, le=64)
