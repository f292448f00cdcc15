ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /keiro
COPY deploy/install deploy/packages deploy/
RUN deploy/install build
COPY . .
RUN deploy/build build && strip build/bin/*
# The packages that own the libraries which the programs load.
RUN ldd build/bin/* | awk '$2 == "=>" { sub(".*/", "*/", $3); print $3 }' | sort -u \
    | xargs dpkg-query --search | cut -d: -f1 | sort -u | sed 's/^/run /' > packages

FROM ${BASE}
COPY deploy/install /tmp/deploy/
COPY --from=build /keiro/packages /tmp/deploy/
RUN /tmp/deploy/install run && apt-get clean && rm -rf /tmp/deploy /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home keiro && install -d -o keiro -g keiro -m 700 /data
COPY --from=build /keiro/build/bin/keiro-server /usr/local/bin/
COPY --from=build /keiro/build/bin/keiro /usr/local/libexec/
COPY deploy/image-keiro /usr/local/bin/keiro
USER 10001
ENV KEIRO_LISTEN=0.0.0.0:7410 KEIRO_HTTP=0.0.0.0:7411 KEIRO_ALLOW_HOST=keiro \
    KEIRO_DATA_DIR=/data KEIRO_MAKE_TOKEN=/data/token
VOLUME /data
EXPOSE 7410 7411
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s CMD keiro health || exit 1
ENTRYPOINT ["keiro-server"]
