FROM python:3.11-slim-bookworm

# OpenMP for LightGBM; fonts for PDF dictionaries in other scripts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 fonts-noto-core \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /source
COPY requirements.txt ./
RUN pip install --no-cache-dir --no-deps --index-url https://download.pytorch.org/whl/cpu "$(grep '^torch==' requirements.txt)" \
    && pip install --no-cache-dir --requirement requirements.txt
COPY . ./
# `--build-arg TRANSFER=1` adds the English parser that the transfer engine needs.
ARG TRANSFER=""
RUN if [ -n "$TRANSFER" ]; then pip install --no-cache-dir ".[transfer]" && python -m spacy download en_core_web_sm; fi
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home lexsphere \
    && install -d -o lexsphere -m 700 /data

USER lexsphere
WORKDIR /data
ENV LEXSPHERE_HOME=/data LEXSPHERE_LOG_FORMAT=json LEXSPHERE_LOG_LEVEL=INFO
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["lexsphere"]
CMD ["web", "--host", "0.0.0.0"]
