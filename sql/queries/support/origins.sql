SELECT document_id, origin_id FROM origins WHERE collection = $collection AND on_topic
