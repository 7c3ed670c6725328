// A message could hold one PNG, and now holds a list of pictures of any type.
export default `
  UPDATE messages INDEXED BY messages_with_images
    SET body = json_set(json_remove(body, '$.image'), '$.images', json_array(json_object(
      'type', 'image/png',
      'data', body ->> '$.image.png',
      'width', body ->> '$.image.width',
      'height', body ->> '$.image.height'
    )))
    WHERE body ->> '$.image.width' IS NOT NULL;
  DROP INDEX messages_with_images;
  CREATE INDEX messages_with_images ON messages (seq) WHERE body ->> '$.images[0].width' IS NOT NULL;
`;
