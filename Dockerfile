FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 \
    KINGSBLOOD_DATABASE=/var/lib/kingsblood/kingsblood.db

WORKDIR /src
COPY pyproject.toml requirements.lock README.md ./
COPY bot bot
COPY cogs cogs
COPY data data
# So that the battlefield's picture can show names in any script.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
RUN pip install --no-cache-dir --constraint requirements.lock .

RUN useradd --create-home --uid 10001 kingsblood \
    && install -d -o kingsblood -m 700 /var/lib/kingsblood
USER kingsblood
WORKDIR /var/lib/kingsblood
VOLUME /var/lib/kingsblood

ENTRYPOINT ["kingsblood"]
CMD ["run"]
