FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/napoleon \
    && /opt/napoleon/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home napoleon && install -d -o napoleon -m 700 /data
COPY --from=build /opt/napoleon /opt/napoleon
ENV PATH=/opt/napoleon/bin:$PATH NAPOLEON_HOST=0.0.0.0 NAPOLEON_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s CMD ["python", "-I", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.getenv('NAPOLEON_PORT', 8080)), timeout=5); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["napoleon"]
CMD ["serve"]
