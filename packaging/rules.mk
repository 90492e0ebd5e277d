# Ways to get the library into another project. docs/install.md describes them.

DIST := $(BUILD)/dist
PUBLIC_HEADERS := $(sort $(wildcard include/cubby/*.h))
VERSION := $(shell sed -n 's/.*CBY_VERSION  *"\(.*\)"/\1/p' include/cubby/types.h)

dist_banner = echo '/* cubby $(VERSION), joined into one file by `make dist`.' && \
    echo ' *' && sed 's/^/ * /; s/ *$$//' LICENSE && echo ' */'

$(DIST)/cubby.h: include/cubby.h $(PUBLIC_HEADERS) packaging/amalgamate.awk LICENSE
	@mkdir -p $(@D)
	@{ $(dist_banner) && awk -f packaging/amalgamate.awk $(filter %.h,$^); } > $@

$(DIST)/cubby.c: $(SOURCES) $(HEADERS) packaging/amalgamate.awk LICENSE
	@mkdir -p $(@D)
	@{ $(dist_banner) && echo '#include "cubby.h"' && \
	    awk -v omit=include/ -f packaging/amalgamate.awk $(SOURCES); } > $@

.PHONY: dist
dist: $(DIST)/cubby.c $(DIST)/cubby.h ## the library as two files, in build/dist
