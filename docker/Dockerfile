# From the top of the repository:  docker build -f docker/Dockerfile -t judge .
# docs/sandbox.md says what the container must allow.
ARG BASE=debian:12

FROM ${BASE} AS build
COPY . /src
RUN /src/scripts/run --version

FROM ${BASE}
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      g++ python3 default-jdk-headless nodejs \
      libarchive13 libboost-filesystem1.74.0 libboost-program-options1.74.0 libfmt9 libpugixml1v5 \
      libseccomp2 libssl3 libtomlplusplus3 libyaml-cpp0.7 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home judge
COPY --from=build /src/build/bin/judge /usr/local/bin/
USER judge
WORKDIR /home/judge
ENTRYPOINT ["judge"]
