FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir "/src[stripe]" \
    && useradd --create-home shiftlock \
    && cp /src/prefect.yaml /home/shiftlock/ \
    && install -d -o shiftlock -m 700 /data \
    && rm -r /src

USER shiftlock
WORKDIR /home/shiftlock
ENV SHIFTLOCK_HOME=/data DO_NOT_TRACK=1 PREFECT_SERVER_ANALYTICS_ENABLED=false
EXPOSE 8080
CMD ["shiftlock", "serve", "--host", "0.0.0.0"]
