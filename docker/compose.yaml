# A server, NATS and workers on one machine. docs/workers.md says how to start it and make its tokens.
name: judge

x-judge: &judge
  image: judge
  pull_policy: never
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on: [nats]

services:
  # Only the other two can reach it, and it sees nothing but the ids of jobs.
  nats:
    image: nats:2.10
    command: [--jetstream, --store_dir, /data]
    restart: unless-stopped
    networks: [inside]
    volumes: ["queue:/data"]

  server:
    <<: *judge
    build: {context: .., dockerfile: docker/Dockerfile}
    command:
      - serve
      - --listen=0.0.0.0:2358
      - --data=/work/judge-data
      - --problems=/shipped/testdata
      - --nats=nats://nats:4222
    networks: [default, inside]
    ports: ["${JUDGE_PUBLISH:-127.0.0.1:2358}:2358"]
    volumes:
      - data:/work
      - server-cache:/var/cache/judge
      # The shipped problems name their solvers in ../reference. Mount your own in their place.
      - ../testdata:/shipped/testdata:ro
      - ../reference:/shipped/reference:ro

  worker:
    <<: *judge
    command: [worker, --nats=nats://nats:4222, --server=http://server:2358, "--jobs=${JUDGE_JOBS:-1}"]
    environment: {JUDGE_TOKEN: "${JUDGE_WORKER_TOKEN:-}"}
    networks: [inside]
    volumes: ["worker-cache:/var/cache/judge"]
    deploy: {replicas: 2}
    # Time to finish the jobs in hand. One that is cut short goes to another worker.
    stop_grace_period: 5m

networks:
  inside: {internal: true}

volumes:
  data:
  queue:
  server-cache:
  worker-cache:
