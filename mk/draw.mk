BUILD_PACKAGES += libfmt-dev libspng-dev
