FROM python:3.12-slim

COPY pyproject.toml README.md /source/
COPY platform /source/platform
COPY cypher /source/cypher
COPY dashboards /source/dashboards
RUN pip install --no-cache-dir /source && useradd --create-home superconcept

USER superconcept
WORKDIR /home/superconcept
EXPOSE 8501
CMD ["superconcept", "dashboard", "--port", "8501", "--in-container"]
