# From the checkout's root: docker build -f deploy/Dockerfile -t visao .
FROM python:3.11-slim-bookworm

RUN pip install --no-cache-dir uv && useradd --create-home visao && install -d -m 700 -o visao /data
USER visao
ENV PATH=/home/visao/.local/bin:$PATH UV_NO_CACHE=1

COPY --chown=visao . /home/visao/source
WORKDIR /home/visao
# The models, Python 3.10 and Rasa go into the image, so a container starts with no network.
RUN uv tool install --torch-backend cpu ./source && visao prepare

ENV VISAO_HOME=/data VISAO_HOST=0.0.0.0 VISAO_LOG_FORMAT=json
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=120s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["visao"]
CMD ["serve"]
