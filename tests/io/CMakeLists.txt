episweep_test(io
  SOURCES dialect_test.cpp formats_test.cpp misread_test.cpp text_formats_test.cpp
          genotypes_test.cpp join_test.cpp packed_column_test.cpp phenotype_test.cpp
          plink_agreement_test.cpp plink_test.cpp public_data_test.cpp roles_test.cpp trait_test.cpp vcf_test.cpp
  LIBRARIES episweep_io spdlog::spdlog ZLIB::ZLIB ${HTS_LIBRARY})
