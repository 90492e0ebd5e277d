# What the console and display ports share. By its name it is read before their own rules.

PORTS := $(BUILD)/ports
# Debian's own, which has Pillow.
PORT_PYTHON ?= /usr/bin/python3 -B

PORT_FLAGS := -O2 -ffreestanding -Wall -Wextra -Werror
PORT_COMMON := $(wildcard port/common/*.[ch] port/common/*.ld)

# $(call link_port,COMPILER AND FLAGS,LIBRARIES) builds a program from all its prerequisites, of
# which the first is its linker script.
link_port = $(1) $(LIBRARY_FLAGS) -Iport/common $(addprefix -I,$(sort $(^D))) -nostdlib -static \
    -Lport/common -T $< -Wl,--gc-sections $(filter %.c %.S,$^) $(filter %.a,$^) $(2) -o $@

ART := $(PORTS)/art
$(ART)/drawn: port/common/draw_art.py port/common/stroke_font.py
	$(PORT_PYTHON) $< $(@D)
	@touch $@

# $(call bake_art,PORT,FOLDER,OPTIONS) makes the rule for PORT/FOLDER.c and its header.
# port/gba/rules.mk has such a rule written out.
define bake_art
$(PORTS)/$(1)/$(2).c: $(BUILD)/cubby $(ART)/drawn
	@mkdir -p $$(@D)
	$(BUILD)/cubby bake $(ART)/$(2) -o $$(@:.c=) --quiet --emit c --emit d $(3)
-include $(PORTS)/$(1)/$(2).d
endef
