# RAY_AUTH_TOKEN=$(openssl rand -hex 32) docker compose -f docker/compose.yaml up --scale worker=8
name: mutagraph

x-service: &service
  build:
    context: ..
    dockerfile: docker/Dockerfile
  logging:
    driver: local  # it rotates
  restart: unless-stopped

x-node: &node
  <<: *service
  shm_size: 512m
  networks: [cluster]
  environment: &environment
    RAY_AUTH_MODE: token
    RAY_AUTH_TOKEN: ${RAY_AUTH_TOKEN:?set RAY_AUTH_TOKEN to a secret of your own}
    MUTAGRAPH_CPUS: ${MUTAGRAPH_CPUS:-1}

services:
  head:
    <<: *node
    command: [head]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/head/6379"]
      interval: 5s
      start_period: 60s

  worker:
    <<: *node
    command: [worker]
    depends_on:
      head: {condition: service_healthy}
    deploy:
      replicas: 2

  driver:
    <<: *node
    command: [driver]
    environment:
      <<: *environment
      MUTAGRAPH_STAY: "1"  # or a campaign that has reached its limit would be started again
    stop_grace_period: 30s
    depends_on:
      head: {condition: service_healthy}
    volumes: [data:/data]

  web:
    <<: *service
    command: [web, --host, 0.0.0.0, --port, "8000"]
    networks: [page]
    ports: ["127.0.0.1:8000:8000"]
    volumes: [data:/data]  # a reader of a WAL database writes its shared-memory file

networks:
  cluster:
    internal: true  # no way out, and no way in
  page:

volumes:
  data:
