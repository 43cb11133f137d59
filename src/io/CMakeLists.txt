# Data passes through the folders in this order. The last three each read one format of genotypes.
episweep_stage(io
  SOURCES text/call.cpp text/cell_splitter.cpp text/header.cpp text/line_reader.cpp text/row_reader.cpp
          text/string_index.cpp text/table.cpp text/table_layout.cpp text/text.cpp text/text_column.cpp
          text/workbook.cpp
          subjects/given_folds.cpp subjects/ids.cpp subjects/join.cpp subjects/roles.cpp
          subjects/selection.cpp subjects/sex_adjustment.cpp subjects/sheet.cpp subjects/side_files.cpp
          phenotype/classes.cpp phenotype/missing_codes.cpp phenotype/numbers.cpp
          phenotype/read_phenotype.cpp phenotype/tally.cpp
          variants/allele_calls.cpp variants/call_dictionary.cpp
          variants/chromosomes.cpp variants/factor.cpp variants/levels.cpp
          variants/name_list.cpp variants/site.cpp variants/variable_list.cpp variants/variant_filter.cpp
          table/packed_column.cpp table/raw.cpp table/table_file.cpp table/variant_columns.cpp
          table/variant_rows.cpp
          plink/bed.cpp plink/bim.cpp plink/fam.cpp plink/plink_files.cpp plink/text_files.cpp
          vcf/vcf_calls.cpp vcf/vcf_files.cpp vcf/vcf_reader.cpp
          genotype_files.cpp read_cohort.cpp
  PUBLIC episweep_cohort
  PRIVATE episweep_config FastFloat::fast_float fmt::fmt spdlog::spdlog ZLIB::ZLIB ${CSV_LIBRARY} ${HTS_LIBRARY}
          PkgConfig::XLSX)
