# In this folder, with your articles in documents/ and your settings in .env:
#   docker compose run --rm visao index /documents
#   docker compose up -d
name: visao

services:
  visao:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file:
      - path: .env
        required: false
    ports:
      - 127.0.0.1:8000:8000 # for a reverse proxy with TLS on this machine
    volumes:
      - home:/data
      - ./documents:/documents:ro
    init: true
    restart: unless-stopped
    stop_grace_period: 90s

volumes:
  home:
