# The size report and the Cortex-M0 benchmark use this library and board too.
M0 := $(PORTS)/cortex-m
M0_CC := arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os -ffreestanding -Wall -Wextra -Werror
M0_BOARD := $(addprefix port/cortex-m/,link.ld start.S board.c board.h) \
    $(addprefix port/common/,runtime.c sections.ld)
$(eval $(call library,$(M0),$(M0_CC) -fcallgraph-info=su,arm-none-eabi-ar))

$(M0).elf: $(M0_BOARD) port/cortex-m/main.c $(wildcard examples/demo/icons.* examples/demo/stream.*) \
        $(M0)/libcubby.a
	$(call link_port,$(M0_CC),-lgcc)

.PHONY: port-cortex-m
ports: port-cortex-m
port-cortex-m: $(M0).elf $(BUILD)/demo ## the demo's job on a Cortex-M0, with the host's checksum
	port/cortex-m/run $< > $(M0).txt || { cat $(M0).txt; exit 1; }
	@sed 's/^/cortex-m: /' $(M0).txt
	$(BUILD)/demo $(M0).png | grep '^checksum' | grep -qxFf - $(M0).txt
