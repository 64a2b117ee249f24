# Builds the engine alone, as OpenBench asks: make -j EXE=NAME [CXX=COMPILER] [EVALFILE=XIANGQI-NETWORK]
# CMake does the work, and builds everything else: see docs/install.md.

EXE ?= chuhe
EVALFILE ?= engine/nets/xiangqi.net

suffix := $(if $(filter Windows_NT,$(OS)),.exe)
folder := build/make-$(notdir $(CXX))

.PHONY: engine
engine:
	cmake -S . -B "$(folder)" -G "Unix Makefiles" -DCHUHE_TOOLS=OFF -DCHUHE_TESTS=OFF \
	  -DCMAKE_CXX_COMPILER="$(CXX)" -DCHUHE_XIANGQI_NETWORK="$(EVALFILE)"
	$(MAKE) -C "$(folder)" chuhe
	cmake -E copy "$(folder)/bin/chuhe$(suffix)" "$(EXE)$(suffix)"
