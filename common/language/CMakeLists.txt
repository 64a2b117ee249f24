chuhe_library(language SOURCES catalogue.cpp language.cpp po.cpp USES Chuhe::core)
chuhe_embed(chuhe_language ${PROJECT_SOURCE_DIR}/po/zh-Hans.po po_zh_hans)
chuhe_embed(chuhe_language ${PROJECT_SOURCE_DIR}/po/zh-Hant.po po_zh_hant)
chuhe_embed(chuhe_language ${PROJECT_SOURCE_DIR}/po/vi.po po_vi)
