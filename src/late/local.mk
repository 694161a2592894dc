noinst_HEADERS = src/late/library.h
