# Neo4j for themeflow. Set NEO4J_PASSWORD, then: docker compose up --wait
# The volume keeps the password of its first start. docs/neo4j.md says how to change it.
services:
  # On these passwords the image would restart without end, and would print some of them in its log.
  password-check:
    image: &image neo4j:5.26.30-community
    network_mode: none
    environment:
      PASSWORD: "${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 characters or more, with no slash and no hyphen first}"
    entrypoint:
      - sh
      - -c
      - |
        case "$$PASSWORD" in -* | */*) ;; ????????*) exit 0 ;; esac
        echo "Set NEO4J_PASSWORD to 8 characters or more, with no slash and no hyphen first." >&2
        exit 1

  neo4j:
    image: *image
    depends_on:
      password-check:
        condition: service_completed_successfully
    restart: unless-stopped
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD}"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
    ports:
      - "127.0.0.1:7474:7474" # Neo4j Browser
      - "127.0.0.1:7687:7687" # Bolt
    volumes:
      - neo4j-data:/data
    healthcheck:
      # It does not log in, since the password may have been changed since the first start.
      test: ["CMD", "wget", "--quiet", "--output-document=/dev/null", "http://127.0.0.1:7474"]
      interval: 10s
      timeout: 10s
      retries: 12
      start_period: 30s

volumes:
  neo4j-data:
