gipfel_test(selfplay SOURCES runner_test.cpp shard_test.cpp USES gipfel_models gipfel_selfplay TBB::tbb)
