FROM python:3.11-slim-trixie AS build
COPY . /source
RUN python -m venv /opt/evenside && /opt/evenside/bin/pip install --no-cache-dir '/source[hosting]'

FROM python:3.11-slim-trixie
# For `evenside backup`. This is PostgreSQL 17's client, which dumps servers up to that version.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home evenside \
    && install --directory --owner evenside --mode 700 /data
COPY --from=build /opt/evenside /opt/evenside
ENV PATH=/opt/evenside/bin:$PATH EVENSIDE_HOME=/data PYTHONUNBUFFERED=1
USER evenside
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["evenside"]
CMD ["serve", "--host", "0.0.0.0"]
