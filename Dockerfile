FROM python:3.12-slim AS base

RUN useradd --create-home superconcept
COPY pyproject.toml README.md /source/
COPY platform /source/platform
COPY cypher /source/cypher
COPY dashboards /source/dashboards
WORKDIR /home/superconcept

# Only what a saved model needs: docker build --target runtime. See docs/models.md.
FROM base AS runtime

RUN pip install --no-cache-dir "pip>=25.1" \
    && pip install --no-cache-dir --group /source/pyproject.toml:runtime \
    && pip install --no-cache-dir --no-deps /source
USER superconcept
EXPOSE 5000
ENTRYPOINT ["superconcept"]
CMD ["--help"]

# The whole product, which is the default target.
FROM base AS dashboard

RUN pip install --no-cache-dir /source
USER superconcept
EXPOSE 8501
CMD ["superconcept", "dashboard", "--port", "8501", "--in-container"]
