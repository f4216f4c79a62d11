# A GROBID server for this machine alone: `docker compose up -d`, then `--grobid http://localhost:8070`.
services:
  grobid:
    image: grobid/grobid:0.9.1-crf
    init: true
    ulimits:
      core: 0
    ports:
      - "127.0.0.1:8070:8070"
