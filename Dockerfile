# A classroom server. See docs/classroom.md.
FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 SEGCL_CACHE=/opt/segcl SEGCL_RESULTS=/data/cache SEGCL_RUNS=/data/runs HF_HOME=/data/hub
COPY . /src
RUN pip install "/src[contextual,hub]" && segcl models \
    && useradd --create-home --uid 1000 segcl && mkdir /data && chown -R segcl /data /opt/segcl

USER segcl
WORKDIR /data
VOLUME /data
EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8501/_stcore/health')"]
CMD ["segcl", "app", "--classroom", "--address", "0.0.0.0", "--port", "8501", "--no-browser"]
