DEMO_FILES := $(wildcard examples/demo/*.[ch])

$(BUILD)/demo: $(DEMO_FILES) $(BUILD)/libcubby.a
	$(CC) $(CPPFLAGS) $(CFLAGS) -std=c99 -Iinclude $(filter-out %.h,$^) $(LDFLAGS) -o $@

.PHONY: demo demo-picture check-demo
demo: $(BUILD)/demo ## stream icons through a small atlas, and draw it in build/pool.bmp
	@$< $(BUILD)/pool.bmp

demo-picture: demo ## renew docs/images/pool.png
	$(PORT_PYTHON) -c 'from PIL import Image; \
	    Image.open("$(BUILD)/pool.bmp").quantize(32).save("docs/images/pool.png", optimize=True)'

$(TEST_BUILD)/demo: $(DEMO_FILES) $(TEST_LIBRARY)
	$(CC) $(TEST_CFLAGS) $(filter-out %.h,$^) -o $@

check-demo: $(TEST_BUILD)/demo
	$< $<.bmp > /dev/null
test: check-demo
