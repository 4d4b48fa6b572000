BUILD_PACKAGES += libcli11-dev libcsv-dev libfast-float-dev libfmt-dev libsimdjson-dev
