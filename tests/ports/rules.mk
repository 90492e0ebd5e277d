# The LVGL adapter is tested on the host, against a stand-in for LVGL's header.
LVGL_FLAGS := -Iport/lvgl -Itests/ports/stand_in
$(TEST_BUILD)/ports/test_lvgl.o: TEST_CFLAGS += $(LVGL_FLAGS)
$(TEST_BUILD)/ports/test_lvgl: $(TEST_BUILD)/ports/cubby_lvgl.o
$(TEST_BUILD)/ports/cubby_lvgl.o: port/lvgl/cubby_lvgl.c
	@mkdir -p $(@D)
	$(CC) $(TEST_CFLAGS) $(LVGL_FLAGS) -MMD -MP -c $< -o $@
