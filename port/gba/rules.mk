GBA_CC := arm-none-eabi-gcc -mcpu=arm7tdmi -mthumb $(PORT_FLAGS)
$(eval $(call library,$(PORTS)/gba,$(GBA_CC),arm-none-eabi-ar))

# A folder of PNGs becomes C in the GBA's own format. With the depfile, changing, adding or
# deleting a PNG bakes it again.
$(PORTS)/gba/creatures.c: $(BUILD)/cubby $(ART)/drawn
	@mkdir -p $(@D)
	$(BUILD)/cubby bake $(ART)/creatures -o $(@:.c=) --target gba-1d --emit c,d
-include $(PORTS)/gba/creatures.d

GBA_INPUTS := port/gba/link.ld $(wildcard port/gba/*.[chS]) $(PORT_COMMON) \
    $(PORTS)/gba/creatures.c $(PORTS)/gba/libcubby.a

$(PORTS)/gba.elf: $(GBA_INPUTS)
	$(call link_port,$(GBA_CC),-lgcc)
$(PORTS)/gba-1d.elf: $(GBA_INPUTS)
	$(call link_port,$(GBA_CC) -DMAPPING_1D,-lgcc)
$(PORTS)/%.gba: $(PORTS)/%.elf
	arm-none-eabi-objcopy -O binary $< $@
