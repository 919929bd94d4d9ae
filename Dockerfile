# A classroom server. See docs/classroom.md.
FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1
COPY . /src
RUN pip install "/src[contextual,hub]" && SEGCL_CACHE=/opt/segcl segcl models \
    && useradd --create-home --uid 1000 segcl && mkdir /data && chown -R segcl /data /opt/segcl

# The parser models are in the image. All that is fetched or made later is in the volume.
ENV SEGCL_MODEL_EN=/opt/segcl/models/en_core_web_md-3.8.0 SEGCL_MODEL_ZH=/opt/segcl/models/zh_core_web_md-3.8.0
ENV SEGCL_MODEL_VECTORS=/opt/segcl/models/en_core_web_lg-3.8.0
ENV SEGCL_CACHE=/data/cache SEGCL_RUNS=/data/runs HF_HOME=/data/hub SCIKIT_LEARN_DATA=/data/scikit-learn

USER segcl
WORKDIR /data
VOLUME /data
EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8501/_stcore/health')"]
CMD ["segcl", "app", "--classroom", "--address", "0.0.0.0", "--port", "8501", "--no-browser"]
