# NEO4J_PASSWORD and DOCUMENTS come from the environment or from docker/.env. See docs/servers.md.
name: kbuild

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        font-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:7687 ws://localhost:7687
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      # HTTP is the last thing that Neo4j starts, and asking it takes no password.
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474/"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 2m
    stop_grace_period: 1m
    restart: unless-stopped

  kbuild:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # A command to run, not a service to keep up.
    profiles: [cli]
    init: true
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      KBUILD_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
    volumes:
      - kbuild-data:/data
      - type: bind
        source: ${DOCUMENTS:?name the folder of your documents, by its full path}
        target: /documents
        read_only: true

volumes:
  neo4j-data:
  neo4j-logs:
  kbuild-data:
